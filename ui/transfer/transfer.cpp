#include "ui/transfer/transfer.h"

#include <QPointer>

#include "ui/transfer/export_dialog.h"
#include "ui/transfer/import_dialog.h"

namespace taxo::ui {

void addTransfer(Workbench& bench) {
    bench.setImporter([&bench, dialog = QPointer<ImportDialog>()](const QStringList& files) mutable {
        if (dialog.isNull() || !dialog->isVisible())
            dialog = new ImportDialog(bench.session(), bench.widget());
        dialog->addFiles(files);
        dialog->show();
        dialog->raise();
        dialog->activateWindow();
    });
    bench.addAction(Menu::Project, ImportDialog::tr("Import…"), QKeySequence(Qt::CTRL | Qt::Key_I),
                    [&bench] { bench.importFiles({}); });
    bench.addAction(Menu::Project, ExportDialog::tr("Export…"), QKeySequence(Qt::CTRL | Qt::Key_E),
                    [&bench] { (new ExportDialog(bench.session(), bench.widget()))->show(); });
}

}  // namespace taxo::ui
