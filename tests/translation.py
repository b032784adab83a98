"""What the tests of the languages share."""

import pytest

# `pytest --runxfail` runs these tests, and so lists what is left.
needs_every_message = pytest.mark.xfail(run=False, reason="Some text is not yet in the catalogues.")
