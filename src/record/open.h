#pragma once

#include "src/record/document/document.h"
