from stakehall.messages.snapshots import Outcome, OutcomeFields, Snapshot, SnapshotFields


def test_the_referee_builds_just_the_fields_that_the_api_describes():
    assert SnapshotFields.__annotations__.keys() == Snapshot.model_fields.keys()
    assert OutcomeFields.__annotations__.keys() == Outcome.model_fields.keys()
