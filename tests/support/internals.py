"""What the tests ask of Pyodide's private parts, as JavaScript to evaluate in a worker."""

HEAP_BYTES = "pyodide._module.HEAP8.length"
LIVE_REFERENCES = "pyodide._module._hiwire_num_refs()"
LIVE_PROXIES = "pyodide._module.pyproxy_alloc_map.size"
COUNT_PROXIES = "pyodide._module.enable_pyproxy_allocation_tracing()"
