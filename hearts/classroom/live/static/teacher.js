// The teacher's pages are written by the server. This keeps their live parts fresh, and lets marking go by keyboard.

const parsed = (text) => new DOMParser().parseFromString(text, "text/html");

async function refresh() {
  const reply = await fetch(location.href).catch(() => undefined);
  document.getElementById("stopped").hidden = Boolean(reply) && reply.status !== 404; // Each start has a new link.
  if (!reply?.ok) return;
  const page = parsed(await reply.text());
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id)?.innerHTML ?? "";
    const isInUse = part.matches(":active") || part.querySelector("input:focus, select:focus, textarea:focus");
    part.shown ??= part.innerHTML;
    if (fresh !== part.shown && !isInUse) part.innerHTML = part.shown = fresh;
  }
  const grades = page.getElementsByName("grade"); // An empty box shows the grade that the points give.
  for (const [place, box] of document.getElementsByName("grade").entries()) box.placeholder = grades[place]?.placeholder ?? "";
}

async function keepFresh(seconds) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    await refresh();
  }
}

/** One decision at a time, in the order in which they were made. */
let saving = Promise.resolve();
function saveMark(form) {
  const sign = form.querySelector("output"), body = new URLSearchParams(new FormData(form));
  if (form.saved === String(body)) return;
  [form.saved, sign.textContent, sign.className] = [String(body), "…", ""];
  saving = saving.then(async () => {
    const request = { method: "POST", body, headers: { "X-Quiet": "yes" }, keepalive: true };
    const reply = await fetch(location.href, request).catch(() => undefined);
    const page = reply ? parsed(await reply.text()) : document;
    sign.textContent = reply?.ok ? sign.dataset.saved : page.querySelector(reply ? "#reason" : "#stopped")?.textContent;
    sign.className = reply?.ok ? "good" : "bad";
    if (!reply?.ok) form.saved = "";
    else if (form.elements.grade) await refresh(); // The means, and the columns to paste.
  });
}

function markByKeyboard(forms) {
  const boxes = (form) => [...form.querySelectorAll("input:not([type=hidden])")];
  for (const [place, form] of forms.entries()) {
    form.onchange = () => saveMark(form);
    form.onsubmit = async (event) => {
      event.preventDefault();
      if (boxes(form).some((box) => box.value)) saveMark(form);
      const next = forms[place + 1];
      if (next) {
        boxes(next)[0].select();
        return next.scrollIntoView({ block: "center" });
      }
      await saving;
      if (!document.querySelector("output.bad")) document.querySelector("[rel=next]")?.click();
    };
  }
  forms[0].elements.points?.select();
}

async function showEdits() {
  for (const place of document.querySelectorAll("[data-source]")) {
    const body = new URLSearchParams(place.dataset);
    const reply = await fetch("edit", { method: "POST", body });
    place.innerHTML = reply.ok ? await reply.text() : "";
  }
}

addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
addEventListener("click", async (event) => {
  if (event.target.value !== "give_back" || !event.isTrusted) return;
  event.preventDefault(); // The grade that was being typed goes first.
  await saving;
  if (!document.querySelector("output.bad")) event.target.click();
});
addEventListener("change", ({ target }) => {
  if (!target.matches("[data-go]")) return;
  sessionStorage.focused = target.name; // An arrow key loads another page, where the next key must find the same list.
  target.form.requestSubmit();
});
addEventListener("click", ({ target }) => {
  if (target.matches("textarea[readonly]")) target.select();
  if (target.matches("[data-print]")) print();
  if (!target.dataset.language) return;
  document.cookie = `hearts-language=${target.dataset.language}; path=/; max-age=31536000; samesite=strict`;
  location.reload();
});

document.getElementsByName(sessionStorage.focused)[0]?.focus();
delete sessionStorage.focused;
const forms = [...document.querySelectorAll("form.mark")];
forms.sort((one, other) => one.elements.assignment.value - other.elements.assignment.value); // Down each column.
if (forms.length) markByKeyboard(forms);
if (document.body.dataset.every) keepFresh(Number(document.body.dataset.every));
showEdits();
