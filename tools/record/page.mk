# The replay page is bundled from tools/web/page/replay by `make replay-page`, and is checked in so
# that marengo-record builds without Node. `make web-lint` fails when it is out of date.
tools/record/page/game_json.c_EMBEDS := tools/record/page/replay.html
