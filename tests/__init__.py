import os

# No test, and no command that one starts, asks the real system to stay awake.
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"
