#pragma once

#include "core/taxonomy/taxonomy.h"

namespace taxo {

/// One side of a confusion: a node's whole branch, or the node alone. The root alone is "no label".
struct Place {
    NodeId node = kRootId;
    bool branch = false;

    bool operator==(const Place&) const = default;
};

struct Confusion {
    Place labelled;
    Place predicted;

    bool operator==(const Confusion&) const = default;
};

}  // namespace taxo
