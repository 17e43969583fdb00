class ParityError(AssertionError):
    pass


def expect(where, ours, recorded):
    if ours != recorded:
        raise ParityError(f"{where}: we have {ours}, the recording has {recorded}")


def expect_rows(where, fields, ours, recorded):
    """Name the first robot and field that differ."""
    if ours != recorded:
        for row, theirs in zip(ours, recorded, strict=False):
            for field, value, wanted in zip(fields, row, theirs, strict=True):
                expect(f"{where}, robot {theirs[0]}, field {field}", value, wanted)
        expect(f"{where}, number of robots", len(ours), len(recorded))
