#pragma once

#include <QString>

#include "core/base/files.h"
#include "core/taxonomy/taxonomy.h"

namespace taxo::ui {

inline QString qs(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}
inline Path pathOf(const QString& file) {
    return file.toStdString();
}

/// The start of a text of any length, with its line breaks as spaces.
QString oneLine(std::string_view text, int maxCharacters = 300);
/// For setToolTip and Qt::ToolTipRole, which would take a user's text for markup.
QString plainTip(const QString& text);
/// For buttons, tabs and menus, which would take a user's `&` for a shortcut.
QString literal(QString text);

QString countText(double count);                         ///< 1,840
QString probabilityText(double probability);             ///< .71
QString signedText(double value, int decimals = 1);      ///< +1.9
QString percentText(double fraction, int decimals = 0);  ///< 71%
QString durationText(double seconds);                    ///< 3 min
QString bytesText(std::int64_t bytes);                   ///< 4.2 MB

QString pathText(const Taxonomy& taxonomy, NodeIndex node);                     ///< Pet Care › Cats
QString namesText(const Taxonomy& taxonomy, std::span<const NodeIndex> nodes);  ///< Cats, Dogs

}  // namespace taxo::ui
