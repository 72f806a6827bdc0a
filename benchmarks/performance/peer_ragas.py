"""ragas' TestsetGenerator on the pages, with the fewest steps that it can work with. It has an environment of its own.

Its single-hop questions need only each chunk's entities. Given a persona, it needs no summaries, and no embeddings.
"""

import os
import random
from collections.abc import Iterator
from typing import Any

os.environ["RAGAS_DO_NOT_TRACK"] = "true"

import instructor
from langchain_text_splitters import RecursiveCharacterTextSplitter
from openai import OpenAI
from ragas import RunConfig, SingleTurnSample
from ragas.llms.base import InstructorLLM
from ragas.testset import TestsetGenerator
from ragas.testset.graph import KnowledgeGraph, Node, NodeType
from ragas.testset.persona import Persona
from ragas.testset.synthesizers.base import QueryStyle
from ragas.testset.synthesizers.prompts import PersonaThemesMapping, ThemesPersonasInput
from ragas.testset.synthesizers.single_hop.specific import SingleHopSpecificQuerySynthesizer
from ragas.testset.transforms import apply_transforms
from ragas.testset.transforms.extractors import NERExtractor
from ragas.tokenizers import BaseTokenizer

from benchmarks.performance import peer_job

_CHARACTERS_PER_TOKEN = 4.7
_STUDENT = Persona(name="Student", role_description="Studies every topic of this textbook for an exam.")


class _Characters(BaseTokenizer):
    """It only cuts texts that are too long for the model, and ragas' own would be downloaded."""

    def encode(self, text: str) -> list[int]:
        return [*map(ord, text)]

    def decode(self, tokens: list[int]) -> str:
        return "".join(map(chr, tokens))


class _EveryTheme:
    """In place of a call that matches themes to personas, of which there is only one."""

    async def generate(self, data: ThemesPersonasInput, **_: Any) -> PersonaThemesMapping:
        return PersonaThemesMapping(mapping={_STUDENT.name: data.themes})


class _WellWritten(SingleHopSpecificQuerySynthesizer):
    """By design, three of ragas' four styles are misspelt, ungrammatical or terse, which a labeller would fault."""

    def prepare_combinations(self, *given: Any, **named: Any) -> list[Any]:
        return [
            each | {"styles": [QueryStyle.PERFECT_GRAMMAR]} for each in super().prepare_combinations(*given, **named)
        ]


def main() -> None:
    job = peer_job.job_options()
    random.seed(0)
    client = OpenAI(base_url=job.base_url, api_key="no-key", timeout=peer_job.TIMEOUT_SECONDS)
    # In ragas' own mode the schema is only described, and a small model answers with the schema itself.
    constrained = instructor.from_openai(client, mode=instructor.Mode.JSON_SCHEMA)
    llm = InstructorLLM(constrained, peer_job.MODEL, "openai", max_tokens=peer_job.OUTPUT_TOKENS, strict=False)
    one_at_a_time = RunConfig(timeout=peer_job.TIMEOUT_SECONDS, max_workers=1)
    entities = NERExtractor(llm=llm, max_num_entities=peer_job.ITEMS_PER_CHUNK, tokenizer=_Characters())
    entities.prompt.examples = []  # a small model gives the example's entities, whatever the text

    def write(text: str) -> Iterator[peer_job.Item]:
        graph = KnowledgeGraph(nodes=[Node(type=NodeType.CHUNK, properties={"page_content": text})])
        apply_transforms(graph, [entities], one_at_a_time)
        generator = TestsetGenerator(llm=llm, embedding_model=None, knowledge_graph=graph, persona_list=[_STUDENT])
        executor = generator.generate(
            peer_job.ITEMS_PER_CHUNK,
            [(_WellWritten(llm=llm, theme_persona_matching_prompt=_EveryTheme()), 1.0)],
            run_config=one_at_a_time,
            return_executor=True,
        )
        executor.raise_exceptions = False  # a sample that fails leaves the chunk's others
        for sample in executor.results():
            if isinstance(sample, SingleTurnSample):
                yield sample.user_input, sample.reference, sample.reference_contexts

    size = round(peer_job.CHUNK_TOKENS * _CHARACTERS_PER_TOKEN)
    splitter = RecursiveCharacterTextSplitter(["\n\n", ". ", " "], "end", chunk_size=size, chunk_overlap=0)
    peer_job.work_through(splitter.split_text(job.pages.read_text(encoding="utf-8")), write, job)


if __name__ == "__main__":
    main()
