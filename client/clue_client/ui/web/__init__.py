"""The page: a front end for browsers, with an ordinary client in this process for each."""
