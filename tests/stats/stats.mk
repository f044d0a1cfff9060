stats_UNDER_TEST := tools/stats src
