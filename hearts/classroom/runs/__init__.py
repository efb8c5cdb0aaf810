"""Having answers run: the `runner` shares them among `worker`s, each of which is a `host` in a child process."""
