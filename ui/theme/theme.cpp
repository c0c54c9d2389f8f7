#include "ui/theme/theme.h"

#include "ui/theme/system_scheme.h"

namespace taxo::ui {
namespace {

struct Swatch {
    const char* name;
    QColor Colours::* member;
    QRgb light;
    QRgb dark;
};

constexpr std::array<Swatch, 20> kSwatches{{
    {"window", &Colours::window, 0xf5f6f8, 0x1b1e25},
    {"panel", &Colours::panel, 0xffffff, 0x22262e},
    {"canvas", &Colours::canvas, 0xfbfcfe, 0x181b21},
    {"soft", &Colours::soft, 0xf0f2f6, 0x2b303a},
    {"text", &Colours::text, 0x1c2333, 0xe5e8ef},
    {"muted", &Colours::muted, 0x667088, 0x9aa3b6},
    {"faint", &Colours::faint, 0xa3abbb, 0x646d80},
    {"border", &Colours::border, 0xd3d8e2, 0x3e4554},
    {"line", &Colours::line, 0xe3e6ec, 0x313744},
    {"track", &Colours::track, 0xe0e4eb, 0x373d4b},
    {"accent", &Colours::accent, 0x2563c9, 0x3a74d8},
    {"accentStrong", &Colours::accentStrong, 0x1b51ad, 0x4c84e4},
    {"accentText", &Colours::accentText, 0x2563c9, 0x85b2fa},
    {"accentSoft", &Colours::accentSoft, 0xe3edfc, 0x263754},
    {"onAccent", &Colours::onAccent, 0xffffff, 0xffffff},
    {"warning", &Colours::warning, 0xc2500a, 0xf3a064},
    {"warningBar", &Colours::warningBar, 0xe39b62, 0xc67c42},
    {"warningLine", &Colours::warningLine, 0xf0d2b0, 0x68492b},
    {"warningSoft", &Colours::warningSoft, 0xfff6ea, 0x372c22},
    {"highlight", &Colours::highlight, 0xf8c468, 0x9a6a16},
}};

Colours makeColours(bool dark) {
    Colours made;
    for (const Swatch& swatch : kSwatches) made.*swatch.member = QColor(dark ? swatch.dark : swatch.light);
    return made;
}

Colours inUse = makeColours(false);

QString styleSheet() {
    QFile file(":/style.qss");
    file.open(QFile::ReadOnly);
    QString sheet = QString::fromUtf8(file.readAll());
    for (const Swatch& swatch : kSwatches)
        sheet.replace(QRegularExpression(QString("@%1\\b").arg(swatch.name)), (inUse.*swatch.member).name());
    return sheet;
}

QPalette palette() {
    QPalette made(inUse.text, inUse.panel, inUse.panel, inUse.border, inUse.line, inUse.text, inUse.onAccent,
                  inUse.panel, inUse.panel);
    made.setColor(QPalette::AlternateBase, inUse.soft);
    made.setColor(QPalette::Highlight, inUse.accent);
    made.setColor(QPalette::HighlightedText, inUse.onAccent);
    made.setColor(QPalette::PlaceholderText, inUse.muted);
    made.setColor(QPalette::Link, inUse.accentText);
    made.setColor(QPalette::ToolTipBase, inUse.panel);
    made.setColor(QPalette::ToolTipText, inUse.text);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        made.setColor(QPalette::Disabled, role, inUse.faint);
    return made;
}

/// Fusion, without the icons on dialog buttons and the underlined letters in menus.
class CalmStyle : public QProxyStyle {
public:
    CalmStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override {
        if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_UnderlineShortcut) return 0;
        return QProxyStyle::styleHint(hint, option, widget, result);
    }
};

}  // namespace

const Colours& colours() {
    return inUse;
}

QColor blend(const QColor& from, const QColor& to, double share) {
    const auto mix = [share = std::clamp(share, 0.0, 1.0)](int a, int b) {
        return qRound(a + (b - a) * share);
    };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QColor scaleColour(Scale scale, double position) {
    const bool dark = inUse.panel.lightness() < 128;
    const QColor pale(dark ? 0x262c38 : 0xf1f4fb);
    const QColor blue(dark ? 0x74a9ff : 0x1a51ad);
    const QColor orange(dark ? 0xf59a52 : 0xc8550a);
    if (scale == Scale::Amount) return blend(pale, blue, position);
    if (scale == Scale::Loss) return blend(pale, orange, position);
    return blend(blend(pale, inUse.border, 0.4), position < 0.5 ? orange : blue, std::abs(2 * position - 1));
}

QColor seriesColour(int index) {
    constexpr std::array<QRgb, 6> kOthers{0xd55e00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xe69f00, 0x8a8f99};
    const int place = index % (std::ssize(kOthers) + 1);
    return place == 0 ? inUse.accentText : QColor(kOthers[place - 1]);
}

QColor textOn(const QColor& background) {
    const double luma = 0.299 * background.red() + 0.587 * background.green() + 0.114 * background.blue();
    return {luma > 138 ? QRgb{0x141a28} : QRgb{0xffffff}};
}

QFont fontOf(Type type) {
    constexpr std::array kPixels{13, 13, 12, 11, 16, 20, 28};
    QFont font("Inter");
    font.setStyleHint(QFont::SansSerif);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setPixelSize(kPixels[static_cast<int>(type)]);
    const bool regular = type == Type::Body || type == Type::Small || type == Type::Large;
    font.setWeight(regular ? QFont::Normal : QFont::DemiBold);
    font.setCapitalization(type == Type::Caption ? QFont::AllUppercase : QFont::MixedCase);
    return font;
}

Theme& Theme::instance() {
    static auto* theme = new Theme;
    return *theme;
}

Theme::Theme()
    : QObject(qApp),
      appearance_(static_cast<Appearance>(QSettings().value("appearance").toInt())),
      systemIsDark_(QApplication::palette().color(QPalette::Window).lightness() < 128) {
    QApplication::setStyle(new CalmStyle);
    QApplication::setWindowIcon(QIcon(":/icons/taxoscope.svg"));
    apply();
    connect(new SystemScheme(this), &SystemScheme::preferred, this, [this](bool dark) {
        if (std::exchange(systemIsDark_, dark) != dark) apply();
    });
}

void Theme::setAppearance(Appearance appearance) {
    appearance_ = appearance;
    QSettings().setValue("appearance", static_cast<int>(appearance));
    apply();
}

void Theme::apply() {
    inUse = makeColours(isDark());
    QApplication::setFont(fontOf(Type::Body));

    QApplication::setPalette(palette());
    qApp->setStyleSheet(styleSheet());
    emit changed();
}

}  // namespace taxo::ui
