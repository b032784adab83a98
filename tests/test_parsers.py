import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.parsers import PARSERS

EDITS = st.lists(
    st.tuples(st.integers(0, 10_000), st.integers(0, 3), st.binary(max_size=3)), max_size=3
)


@pytest.mark.parametrize("parse", PARSERS, ids=lambda parse: parse.__name__)
@settings(max_examples=80)
@given(st.data())
def test_damaged_input_is_read_or_refused(parse, data):
    sample = bytearray(data.draw(st.sampled_from(PARSERS[parse])))
    for at, removed, added in data.draw(EDITS):
        at %= len(sample) + 1
        sample[at : at + removed] = added
    parse(bytes(sample))
