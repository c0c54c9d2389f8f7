#include "tests/support/harness.h"

#include <QApplication>
#include <QTemporaryDir>

#include <map>

namespace taxo::test {
namespace {

auto& testClasses() {
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

}  // namespace

bool registerTest(const QMetaObject& type, std::function<std::unique_ptr<QObject>()> make) {
    return testClasses().emplace(QString(type.className()).section("::", -1), std::move(make)).second;
}

Path sourceFolder() {
    return TAXOSCOPE_SOURCE_DIR;
}

Path programFolder() {
    return TAXOSCOPE_PROGRAM_DIR;
}

Path sharedFolder() {
    return sourceFolder().parent_path() / "shared";
}

QString errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        return QString::fromUtf8(error.what());
    }
    return {};
}

}  // namespace taxo::test

int main(int argc, char** argv) {
    using taxo::test::testClasses;
    // Tests keep out of the user's display, settings and documents.
    const QTemporaryDir home;
    for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, home.path().toUtf8());
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("TAXOSCOPE_TEST_PLATFORM", "offscreen").toUtf8());
    // After an uncaught exception, Qt Test would dump the stack again and again.
    qputenv("QTEST_DISABLE_STACK_DUMP", "1");
    qputenv("TAXOSCOPE_WORKER", (taxo::test::programFolder() / "taxoscope-worker").c_str());
    const QApplication application(argc, argv);

    QStringList arguments = QApplication::arguments();
    const QString only = testClasses().contains(arguments.value(1)) ? arguments.takeAt(1) : QString();
    // Qt's own handler can spin for ever after an uncaught exception.
    arguments.insert(1, "-nocrashhandler");
    int failures = 0;
    for (const auto& [name, make] : testClasses())
        if (only.isEmpty() || only == name) failures += QTest::qExec(make().get(), arguments);
    return failures == 0 ? 0 : 1;
}
