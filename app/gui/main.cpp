#include "core/base/translation.h"
#include "ui/shell/main_window.h"

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("taxoscope");
    QApplication::setApplicationName("taxoscope");
    QApplication::setApplicationVersion(TAXOSCOPE_VERSION);
    QApplication::setDesktopFileName("taxoscope");

    const QString catalogues = qEnvironmentVariable(taxo::kCatalogueVariable,
                                                    QApplication::applicationDirPath() + "/../share/locale");
    qputenv(taxo::kCatalogueVariable, QFile::encodeName(catalogues));
    taxo::useTranslations();
    QTranslator translator;
    if (translator.load(QLocale(), "taxoscope", "_", catalogues))
        QApplication::installTranslator(&translator);

    QCommandLineParser parser;
    parser.setApplicationDescription(QApplication::tr("A workbench for sorting text into a taxonomy."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"demo", QApplication::tr("Open the demo.")});
    parser.addPositionalArgument("project", QApplication::tr("A .taxo file to open."), "[project]");
    parser.process(application);

    taxo::ui::MainWindow window;
    if (parser.isSet("demo"))
        window.openDemo();
    else if (parser.positionalArguments().isEmpty())
        window.reopenProject();
    else
        window.openProject(taxo::ui::pathOf(parser.positionalArguments().front()));
    window.show();
    return QApplication::exec();
}
