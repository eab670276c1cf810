from stakehall.messages.snapshots import Outcome, OutcomeFields, SharedFields, Snapshot, ViewerFields


def test_the_referee_builds_just_the_fields_that_the_api_describes():
    assert sorted([*SharedFields.__annotations__, *ViewerFields.__annotations__]) == sorted(
        Snapshot.model_fields
    )
    assert OutcomeFields.__annotations__.keys() == Outcome.model_fields.keys()
