// The buttons of transfer.py. A site's bar draws them too, with a `model` of its own.

const PATIENCE = 20_000; // Milliseconds.
const MAX_BYTES = 9_000_000; // A Jupyter server drops a larger message, and the kernel's connection with it.
const CONTROL = `box-sizing: border-box; padding: 3px 10px; border: 1px solid #8a8f98; border-radius: 5px;
  background: #fff; color: #16181d; font: inherit;`;

function make(tag, properties, style = "") {
  const element = Object.assign(document.createElement(tag), properties);
  element.style.cssText = style;
  return element;
}

/** What is on the screen must be in the zip. `jupyterapp` is there in a site, and with `hearts start`. */
async function saveNotebooks() {
  for (const context of openFiles()) if (context.model.dirty) await context.save();
  await window.heartsStored?.();
}

/** An autosave must not come between a file's return and its reload. Gives the function that allows saves again. */
function holdSaves() {
  const saves = new Map([...openFiles()].map((context) => [context, context.save]));
  for (const context of saves.keys()) context.save = async () => {};
  return () => saves.forEach((save, context) => (context.save = save));
}

function openFiles() {
  return new Set([...(window.jupyterapp?.shell.widgets("main") ?? [])].flatMap((widget) => widget.context ?? []));
}

/** Show the files that were brought back. That may take these buttons away, so their message goes in a corner. */
async function reload({ changed, message }) {
  await window.heartsStored?.();
  const stale = [...openFiles()].filter((context) => changed.some((name) => context.path.endsWith(name)));
  await Promise.all(stale.map((context) => context.revert()));
  return stale.length && window.jupyterapp.commands.execute("apputils:notify", { message, options: { autoClose: false } });
}

function download(name, data) {
  const link = make("a", { download: name, href: URL.createObjectURL(new Blob([data], { type: "application/zip" })) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function render({ model, el }) {
  const words = model.get("words");
  const name = make("input", { placeholder: words.name, ariaLabel: words.name, maxLength: 80 }, `${CONTROL} width: 11em;`);
  const save = make("button", { textContent: words.download }, `${CONTROL} cursor: pointer; font-weight: 600;`);
  const bring = make("button", { textContent: words.restore }, `${CONTROL} cursor: pointer;`);
  const chooser = make("input", { type: "file", accept: ".zip", hidden: true });
  const status = make("div", { role: "status" }, "flex-basis: 100%;");
  const row = make("div", { className: "hearts-transfer" }, "display: flex; flex-wrap: wrap; gap: 0 6px;");
  row.dataset.lmSuppressShortcuts = "true";
  row.append(name, save, bring, chooser, status);
  el.append(row);

  let timer = null; // Set while this view waits for a reply.
  let allowSaves = () => {};
  async function ask(request, buffers = []) {
    status.textContent = words.wait;
    clearTimeout(timer);
    allowSaves();
    timer = setTimeout(() => {
      status.textContent = words.silent;
      allowSaves();
    }, PATIENCE);
    await saveNotebooks().catch(console.warn);
    if (request.do === "restore" && status.textContent === words.wait) allowSaves = holdSaves();
    model.send(request, undefined, buffers);
  }

  save.onclick = () => ask({ do: "download", name: name.value });
  name.addEventListener("keydown", (event) => event.key === "Enter" && save.click());
  bring.onclick = () => chooser.click();
  chooser.onchange = async () => {
    const [file] = chooser.files;
    if (file.size > MAX_BYTES && !window.heartsStored) status.textContent = words.large;
    else await ask({ do: "restore" }, [await file.arrayBuffer()]);
    chooser.value = "";
  };

  model.on("msg:custom", async (reply, buffers) => {
    if (timer === null) return;
    clearTimeout(timer);
    timer = null;
    if (reply.file) download(reply.file, buffers[0]);
    if (reply.failed && !name.value) name.focus();
    if (reply.changed) await reload(reply).catch(console.warn);
    allowSaves();
    const advice = reply.changed?.length && !window.jupyterapp ? ` ${reply.reload}` : "";
    status.textContent = reply.message + advice;
  });
}

export default { render };
