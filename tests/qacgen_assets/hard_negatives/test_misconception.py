from types import SimpleNamespace

from qacgen_assets.hard_negatives.drafts import Subject
from qacgen_assets.hard_negatives.strategies.misconception import misconceptions
from qacgen_resources.embedder import open_embedder
from qacgen_resources.prompts import Prompts
from tests.support.answered_items import accepted_item
from tests.support.gateways import gateway_at
from tests.support.scripted_server import ScriptedServer, completion


def written(home, question, answer, reply):
    with ScriptedServer(lambda request: reply) as server:
        gateway = gateway_at(server.base_url, home, model="embedded")
        settings = gateway.settings
        toolkit = SimpleNamespace(
            settings=settings, gateway=gateway, prompts=Prompts(settings), embedder=open_embedder(settings, "en")
        )
        drafts = misconceptions(Subject(accepted_item(question, answer), (), None, toolkit))
        return [draft.text for draft in drafts], server.requests[0].last_message


def test_the_embedded_model_rewrites_only_the_reason_and_a_cut_line_is_dropped(tmp_path):
    reply = completion("- fish push it up\n- the wind hol", finish_reason="length")
    wrong, prompt = written(tmp_path, "Why does ice float?", "Ice floats because it is less dense.", reply)
    assert wrong == ["Ice floats because fish push it up."]
    assert "Right answer: it is less dense." in prompt


def test_the_embedded_models_rewording_of_the_answer_is_dropped(tmp_path):
    reply = "- the supply and demand of goods\n- the government"
    assert written(tmp_path, "What sets wages?", "Market forces", reply)[0] == ["The government"]
