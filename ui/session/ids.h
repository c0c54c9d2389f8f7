#pragma once

#include <QDataStream>

#include "core/base/ids.h"

namespace taxo {

// Qt 6.4 wants to stream each enum that a signal or a QVariant carries, and fails to compile for 64-bit ones.
template <class Id>
concept AnyId = std::same_as<Id, NodeId> || std::same_as<Id, DocumentId> || std::same_as<Id, RunId> ||
                std::same_as<Id, StepId>;
template <AnyId Id>
QDataStream& operator<<(QDataStream&, const Id&) = delete;
template <AnyId Id>
QDataStream& operator>>(QDataStream&, Id&) = delete;

}  // namespace taxo
