#include "ui/explore/text_reader.h"

#include "ui/theme/widgets.h"
#include "ui/theme/wording.h"

namespace taxo::ui {
namespace {

/// Qt lays out the paragraphs in sight, each of them whole.
QString inShortParagraphs(const QString& text) {
    constexpr int kLongest = 2000;
    QString broken;
    int length = 0;
    for (const QChar character : text) {
        const bool ends = character == '\n' || (length > kLongest && character == ' ');
        if (ends || (length > 2 * kLongest && character.isLetter())) {
            broken += '\n';
            length = 0;
        }
        if (!ends) broken += character;
        ++length;
    }
    return broken;
}

}  // namespace

void openTextReader(QWidget* parent, std::string_view text) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QDialog::tr("The whole text"));
    auto* view = new QPlainTextEdit(inShortParagraphs(qs(text)));
    view->setAccessibleName(dialog->windowTitle());
    view->setReadOnly(true);
    view->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    makeColumn(dialog, {view}, 12);
    dialog->resize(720, 640);
    dialog->show();
}

}  // namespace taxo::ui
