"""Requests for a seat from another device."""

from random import Random

from clue_server.referee import requests, seat_requests
from clue_server.referee.state import State, hash_token


def test_a_device_takes_back_its_own_request_and_no_other():
    state, random = State().adding("Ann").adding("Bob"), Random(0)
    for guest, token in zip(state.guests, ("phone", "tablet"), strict=True):
        state = requests.add(state, random, "return", guest.id, token_hash=hash_token(token))
    _, bobs = state.requests
    assert seat_requests.withdraw(state, "phone").requests == (bobs,)
    assert seat_requests.withdraw(state, "laptop") == state
