from sites import site  # noqa: F401 (fixture)
