"""LlamaIndex's RagDatasetGenerator on the pages. It runs in an environment of its own."""

from collections.abc import Iterator

from llama_index.core import Document
from llama_index.core.llama_dataset.generator import RagDatasetGenerator
from llama_index.core.node_parser import SentenceSplitter
from llama_index.core.schema import BaseNode
from llama_index.llms.openai_like import OpenAILike

from benchmarks.performance import peer_job

# The embedded model repeats the default query ("You are a Teacher…"), and each line of a reply becomes a question.
_QUERY = (
    f"Write {peer_job.ITEMS_PER_CHUNK} short exam questions that the context answers. "
    "Each asks one thing only. Write only the questions, one on each line."
)


def main() -> None:
    job = peer_job.job_options()
    llm = OpenAILike(
        model=peer_job.MODEL,
        api_base=job.base_url,
        api_key="no-key",
        is_chat_model=True,
        context_window=8192,
        max_tokens=peer_job.OUTPUT_TOKENS,
        timeout=peer_job.TIMEOUT_SECONDS,
        reuse_client=False,  # each chunk has an event loop of its own
    )

    def write(node: BaseNode) -> Iterator[peer_job.Item]:
        generator = RagDatasetGenerator(
            [node], llm, num_questions_per_chunk=peer_job.ITEMS_PER_CHUNK, question_gen_query=_QUERY, workers=1
        )
        for example in generator.generate_dataset_from_nodes().examples:
            yield example.query, example.reference_answer, example.reference_contexts

    splitter = SentenceSplitter(chunk_size=peer_job.CHUNK_TOKENS, chunk_overlap=0, paragraph_separator="\n\n")
    nodes = splitter.get_nodes_from_documents([Document(text=job.pages.read_text(encoding="utf-8"))])
    peer_job.work_through(nodes, write, job)


if __name__ == "__main__":
    main()
