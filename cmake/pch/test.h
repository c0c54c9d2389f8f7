#pragma once

#include "cmake/pch/qt.h"

#include <QSignalSpy>
#include <QTest>
