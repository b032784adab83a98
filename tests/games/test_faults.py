from scripts import faults


async def test_games_end_fairly_whatever_is_killed_or_cut():
    done = await faults.run(games=3, seed=1, tables=3, pace=0.4)
    assert done["games"] >= 3 and done["cut"] and done["client killed"] and done["server killed"]
