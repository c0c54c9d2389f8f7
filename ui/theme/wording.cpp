#include "ui/theme/wording.h"

namespace taxo::ui {

QString oneLine(std::string_view text, int maxCharacters) {
    constexpr std::size_t kMostBytesInCharacter = 4;
    QString line = qs(text.substr(0, (maxCharacters + 1) * kMostBytesInCharacter));
    if (line.size() > maxCharacters) {
        line.truncate(maxCharacters - (line[maxCharacters].isLowSurrogate() ? 1 : 0));
        line += u'…';
    }
    return line.simplified();
}

QString plainTip(const QString& text) {
    constexpr int kLongestUnwrapped = 90;
    if (text.isEmpty()) return {};
    const bool wraps = std::ranges::any_of(
        text.split('\n'), [](const QString& line) { return line.size() > kLongestUnwrapped; });
    return QString("<p style='white-space:%1'>%2</p>").arg(wraps ? "pre-wrap" : "pre", text.toHtmlEscaped());
}

QString literal(QString text) {
    return text.replace('&', "&&");
}

QString countText(double count) {
    QLocale locale;
    if (locale.language() == QLocale::C) locale = QLocale(QLocale::English);
    return locale.toString(count, 'f', count == std::floor(count) || std::abs(count) >= 100 ? 0 : 2);
}

QString probabilityText(double probability) {
    QString text = QString::number(probability, 'f', 2);
    return std::abs(probability) < 1 ? text.replace("0.", ".") : text;
}

QString signedText(double value, int decimals) {
    const QString digits = QString::number(std::abs(value), 'f', decimals);
    return digits.toDouble() == 0 ? digits : (value < 0 ? u'−' : u'+') + digits;
}

QString percentText(double fraction, int decimals) {
    return QString::number(100 * fraction, 'f', decimals) + '%';
}

QString durationText(double seconds) {
    if (seconds < 90) return QObject::tr("%1 s").arg(std::max(1, qRound(seconds)));
    if (seconds < 90 * 60) return QObject::tr("%1 min").arg(qRound(seconds / 60));
    return QObject::tr("%1 h").arg(seconds / 3600, 0, 'f', 1);
}

QString bytesText(std::int64_t bytes) {
    return QLocale().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

QString pathText(const Taxonomy& taxonomy, NodeIndex node) {
    QStringList names;
    for (const NodeIndex step : taxonomy.lineage(node)) names << oneLine(taxonomy.name(step));
    return names.join(u" › ");
}

QString namesText(const Taxonomy& taxonomy, std::span<const NodeIndex> nodes) {
    QStringList names;
    for (const NodeIndex node : nodes) names << oneLine(taxonomy.name(node));
    return names.join(", ");
}

}  // namespace taxo::ui
