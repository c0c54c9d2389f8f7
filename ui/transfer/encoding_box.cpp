#include "ui/transfer/encoding_box.h"

namespace taxo::ui {

EncodingBox::EncodingBox(const QString& name) {
    setAccessibleName(name);
    setToolTip(name);
    addItem(tr("Unicode (UTF-8)"), "");
    const std::vector<std::pair<QString, const char*>> encodings{{tr("Western"), "windows-1252"},
                                                                 {tr("Central European"), "windows-1250"},
                                                                 {tr("Cyrillic"), "windows-1251"},
                                                                 {tr("Greek"), "windows-1253"},
                                                                 {tr("Turkish"), "windows-1254"},
                                                                 {tr("Hebrew"), "windows-1255"},
                                                                 {tr("Arabic"), "windows-1256"},
                                                                 {tr("Baltic"), "windows-1257"},
                                                                 {tr("Thai"), "cp874"},
                                                                 {tr("Japanese"), "cp932"},
                                                                 {tr("Simplified Chinese"), "gb18030"},
                                                                 {tr("Traditional Chinese"), "big5"},
                                                                 {tr("Korean"), "cp949"},
                                                                 {tr("Mac"), "macintosh"},
                                                                 {tr("Unicode"), "utf-16le"}};
    for (const auto& [script, name] : encodings) addItem(QString("%1 (%2)").arg(script, name), name);
}

void EncodingBox::setNeeded(bool needed) {
    setVisible(needed || currentIndex() > 0);
    if (needed) setFocus();
}

}  // namespace taxo::ui
