"""The stream of fresh questions as an environment of `verifiers`: `vf-eval doctrine-env`."""

import asyncio
from collections.abc import Iterator
from typing import Any

import verifiers.v1 as vf
from openai import AsyncOpenAI
from openai.types.chat import ChatCompletionMessageParam
from verifiers.v1.envs.single_agent import SingleAgentEnvConfig

from doctrine.adapters.training import Reward, stream
from doctrine.exam.reward import NO_SHEET


class QuestionData(vf.TaskData):
    game: str
    challenge: str
    """It holds the rival's sheet, so it is for the reward alone."""


class RewardConfig(vf.TaskConfig):
    quick: bool = False
    """Whether a reward plays 4 games, and not 20."""
    workers: int | None = None
    """How many cores play the games. By default, all."""
    cluster: str | None = None
    """The address of a Dask scheduler that plays them instead."""


class QuestionTask(vf.Task[QuestionData, vf.State, RewardConfig]):
    """One fresh question."""

    @vf.reward
    async def play(self, trace: vf.Trace[Any]) -> float:
        config = self.config
        reward = Reward(quick=config.quick, workers=config.workers, cluster=config.cluster)
        reply = "" if trace.is_truncated else trace.last_reply  # as in the exam
        [earned] = await asyncio.to_thread(reward, [reply], [self.data.challenge])
        trace.record_metric("valid", float(earned != NO_SHEET))
        return earned


class StreamConfig(vf.TasksetConfig):
    seed: int = 1
    """Fixes all the questions."""
    game: str | None = None
    """Only this game's questions."""
    start: int = 0
    """The number of the first question."""
    task: RewardConfig = RewardConfig()


class DoctrineTaskset(vf.Taskset[QuestionTask, StreamConfig]):
    """Questions without end."""

    INFINITE = True

    def load(self) -> Iterator[QuestionTask]:
        config, task = self.config, self.config.task
        for row in stream(
            config.seed, config.game, start=config.start, workers=task.workers, cluster=task.cluster
        ):
            data = {**row, "name": row["id"], "prompt": row["prompt"][0]["content"]}
            yield QuestionTask(QuestionData.model_validate(data), task)


class OneCallHarness(vf.Harness[vf.HarnessConfig]):
    """Asks the model once, with no tools. The default harness would give it a shell."""

    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def launch(
        self,
        ctx: vf.ModelContext,
        trace: vf.Trace[Any],
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: vf.TaskData,
    ) -> vf.ProgramResult:
        system, prompt = self.resolve_text_prompt(data)
        messages: list[ChatCompletionMessageParam] = [{"role": "user", "content": prompt or ""}]
        if system:
            messages.insert(0, {"role": "system", "content": system})
        async with AsyncOpenAI(base_url=endpoint, api_key=secret, timeout=None) as client:
            await client.chat.completions.create(model=ctx.model, messages=messages)
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")


class LocalConfig(SingleAgentEnvConfig):
    agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())
    """No code of the model's is run, so it needs no hosted sandbox."""


class DoctrineEnv(vf.Env[LocalConfig]):
    """One agent answers one question."""

    async def run(self, task: vf.Task[Any], agents: vf.Agents) -> None:
        await agents.agent.run(task)
