#pragma once

#include "ui/session/workbench.h"

namespace taxo::ui {

class Explore;

/// Adds the Review workspace, the label box of Explore, and the menu entries that edit labels and the tree.
void addReview(Workbench& bench, Explore& explore);

}  // namespace taxo::ui
