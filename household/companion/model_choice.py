"""Builds the gateway from the household's settings: which models are asked, and who pays."""

from dataclasses import dataclass
from functools import partial

from household.basics import model_addresses
from household.basics.folders import home
from household.companion import talk_so_far
from household.companion.metering import LedgerMeter
from household.conversation import profiles
from household.conversation.profiles import Profile
from household.engines import local_model
from household.engines.gateway import Api, Endpoint, Gateway, Job, ModelServer, Provider
from household.engines.gateway.prompt_cache import PromptCache
from household.engines.gateway.vision import LocalVision
from household.family.models import Child
from household.family.options import Options, load
from household.family.options import guard as guard_options
from household.family.options import models as model_options

SENT_FOR = {
    Job.ANSWER: "Her words, name and age, your prompt and notes, the recent chat and a few memories",
    Job.PICTURE: "Her pictures",
    Job.FACT: "Her chats, to pick out facts to remember",
    Job.SUMMARY: "Her chats, to sum them up",
    Job.GUARD: "Everything that she or the cat says, and memories, to be checked",
}


@dataclass(frozen=True)
class RemoteService:
    """A model outside the house, for the page that shows what goes where."""

    name: str
    host: str
    model: str
    receives: tuple[str, ...]
    terms: tuple[str, ...]
    terms_url: str


def gateway_for(child: Child | None, options: Options | None = None) -> Gateway:
    """Calls are counted against `child`, or with None against the household alone."""
    options = options or load()
    return Gateway(partial(route_for, options=options), LedgerMeter(child, options))


def gateway_to(provider: Provider, options: Options) -> Gateway:
    """One model with no fallback, for trying it out at the household's expense."""
    return Gateway(lambda job: [provider], LedgerMeter(None, options))


def refusal(child: Child) -> str | None:
    """Why the ledger would refuse her next chat, if it would. The first model in line decides."""
    options = load()
    first = route_for(Job.ANSWER, options)[:1]
    return LedgerMeter(child, options).refusal(*first)


def route_for(job: Job, options: Options) -> list[Provider]:
    """The models that may do a job, in order."""
    chosen: list[Provider] = [
        server_for(choice, options) for choice in model_options.choices_for(job, options)
    ]
    if chosen and not options[model_options.LOCAL_FALLBACK]:
        return chosen
    return chosen + local_providers(job)


def server_for(choice: model_options.Choice, options: Options) -> ModelServer:
    sizes = options[model_options.CONTEXT], options[model_options.PATIENCE]
    return ModelServer(Endpoint(Api(choice.api), choice.url, choice.name, choice.key, *sizes))


def local_providers(job: Job) -> list[Provider]:
    local = local_model.running()
    if local is None:
        return []
    if job is Job.PICTURE and not local.vision:
        return [LocalVision()]
    return [local_server(local)]


def local_server(local: local_model.LocalModel) -> ModelServer:
    if not local.profile.primed:
        return ModelServer(local.endpoint)
    wanted = partial(talk_so_far.prompts_to_keep_ready, local)
    return ModelServer(
        local.endpoint, PromptCache(home() / "prompt-cache.json", local.slots, local.loaded_at, wanted)
    )


def profile_of(provider: Provider | None) -> Profile:
    if provider is None:
        return profiles.SMALL
    if isinstance(provider, ModelServer) and provider.endpoint.api.is_embedded:
        local = local_model.running()
        if local and local.name == provider.name:
            return local.profile
    return profiles.by_name(provider.name)


def remote_services(options: Options | None = None) -> list[RemoteService]:
    options = options or load()
    receives: dict[model_options.Choice, list[str]] = {}
    for job, sent in SENT_FOR.items():
        if job is not Job.GUARD or "model" in options[guard_options.BACKENDS]:
            for choice in model_options.choices_for(job, options):
                receives.setdefault(choice, []).append(sent)
    return [
        RemoteService(
            name=choice.provider.name,
            host=model_addresses.host(choice.url),
            model=choice.name,
            receives=tuple(sent),
            terms=choice.provider.terms,
            terms_url=choice.provider.terms_url,
        )
        for choice, sent in receives.items()
        if not model_addresses.is_at_home(choice.url, choice.name)
    ]
