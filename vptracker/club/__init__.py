"""A club's records: past matches, their versions, the players and their standings. No Qt."""
