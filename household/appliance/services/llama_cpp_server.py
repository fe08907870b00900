"""The program that serves one model through llama.cpp. It takes a `Loading` in JSON, a host and a port."""

import json
import signal
import sys

import xllamacpp

from household.engines.local_model.runner import Loading

ONLY_WARNINGS = 2  # With more, it could log prompts.
# Tokens that are read at once. Prompts come in short steps, and more would need more memory.
BATCH = 64


def serve(loading: Loading, host: str, port: int) -> None:
    params = xllamacpp.CommonParams()
    params.model.path = loading.file
    params.model_alias = {loading.name}
    # Weights are rearranged as they are loaded, so a mapped file would be a second copy.
    params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    params.fit_params = False
    # On a processor it writes more slowly with flash attention.
    params.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
    params.n_ctx, params.n_batch, params.n_ubatch = loading.context_tokens, BATCH, BATCH
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = loading.threads
    # It works on one prompt, and sets others aside in no more memory than their tokens need.
    params.n_parallel, params.cache_ram_mib = 1, loading.set_aside_mb
    sampling, wanted = params.sampling, loading.sampling
    sampling.temp, sampling.top_p, sampling.min_p = wanted["temperature"], wanted["top_p"], 0
    sampling.penalty_repeat = wanted["repeat_penalty"]
    params.hostnames, params.port, params.cors_origins = [host], port, f"http://{host}:{port}"
    params.offline, params.ui, params.endpoint_slots, params.verbosity = True, False, False, ONLY_WARNINGS
    _running = xllamacpp.Server(params)
    signal.pause()


if __name__ == "__main__":
    serve(Loading(**json.loads(sys.argv[1])), sys.argv[2], int(sys.argv[3]))
