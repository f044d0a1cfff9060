stats_UNDER_TEST := tools/common src
