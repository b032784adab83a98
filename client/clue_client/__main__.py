from clue_client.cli import main

if __name__ == "__main__":  # a spawned bot's process imports this too
    main()
