"""The embedded writer: a small model run by llama.cpp in this process, behind an OpenAI-compatible address."""
