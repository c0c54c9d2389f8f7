#pragma once

#include "cmake/pch/plain.h"

#include <torch/torch.h>
