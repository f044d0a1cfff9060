/* The requests that ask the rules. */
#pragma once

#include "tools/web/api/app.h"

/* The rule sets, their switches, the kinds of unit and the deployments. */
Handler positions_rules;

/* The turns that the actions make, and all that can be done after them. */
Handler positions_view;

/* An edited position with its network, and why it is not legal. */
Handler positions_setup;

/* A published deployment, as a game without turns. */
Handler positions_deployment;
