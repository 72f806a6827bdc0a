"""The quicker event log leaves what Dagster's own would."""

import uuid

import dagster as dg

from qacgen_assets.automation.thread_instances import ThreadInstances


@dg.asset
def numbers():
    return dg.MaterializeResult(metadata={"rows": 3})


def test_each_runs_events_can_be_read_by_an_ordinary_instance(tmp_path):
    (tmp_path / "dagster.yaml").write_text("telemetry: {enabled: false}")
    job = dg.Definitions([numbers]).resolve_implicit_global_asset_job_def()
    run_ids = [str(uuid.uuid4()) for _ in range(2)]
    with dg.DagsterInstance.from_config(str(tmp_path)) as shared:
        instances = ThreadInstances(shared)
        with instances.open() as instance:
            for run_id in run_ids:
                with instances.logging(run_id):
                    job.execute_in_process(instance=instance, run_id=run_id)
    assert not list(tmp_path.rglob("*-wal"))
    with dg.DagsterInstance.from_config(str(tmp_path)) as reader:
        made, copied = (reader.all_logs(run_id) for run_id in run_ids)
        assert [event.dagster_event_type for event in made] == [event.dagster_event_type for event in copied]
        assert {event.run_id for event in copied} == {run_ids[1]}
        assert reader.get_latest_materialization_event(numbers.key).run_id == run_ids[1]
