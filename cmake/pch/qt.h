#pragma once

#include "cmake/pch/plain.h"

#include <QtWidgets>
