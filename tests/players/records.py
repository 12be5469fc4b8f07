"""Storing model instances as they stand, with no thought of ratings."""

from players.register import Details, register, update


def register_players(players, by):
    stored = register([*map(Details.of, players)], by)
    for player, (key, details) in zip(players, stored.items(), strict=True):
        player.pk, player._state.adding, player._state.db = key, False, "default"
        vars(player).update(details._asdict())


def save_player(player, by):
    update({player.pk: Details.of(player)}, by)
