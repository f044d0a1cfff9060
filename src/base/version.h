/* The release that all the programs belong to. */
#pragma once

#define MARENGO_VERSION "0.2.0"
