#include "core/base/translation.h"

#include <QProcess>

#include "core/base/error.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"

namespace taxo::test {

class TranslationTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

private slots:
    void initTestCase() {
        const Path source = scratch_.write("de.po",
                                           "msgid \"{} of {} texts\"\nmsgstr \"Von {1} Texten {0}\"\n"
                                           "msgid \"Run {}\"\nmsgstr \"Lauf {} und {}\"\n");
        const Path folder = scratch_ / "locale/de/LC_MESSAGES";
        std::filesystem::create_directories(folder);
        QCOMPARE(QProcess::execute("msgfmt", {source.c_str(), "-o", (folder / "taxoscope.mo").c_str()}), 0);
        qputenv("LC_ALL", "C.UTF-8");
        qputenv("LANGUAGE", "de");
    }

    void init() {
        qputenv(kCatalogueVariable, (scratch_ / "locale").c_str());
        useTranslations();
    }

    void cleanup() {
        qunsetenv(kCatalogueVariable);
        useTranslations();
    }

    void phrasesAndErrorsFollowTheCatalogue() {
        QCOMPARE(phrase("{} of {} texts", 3, 9), "Von 9 Texten 3");
        VERIFY_FAILS_WITH(fail("{} of {} texts", 3, 9), "Von 9 Texten 3");
    }

    void whatIsMissingOrWrongStaysEnglish() {
        QCOMPARE(phrase("Level {}", 2), "Level 2");
        QCOMPARE(phrase("Run {}", 2), "Run 2");
    }

    void withoutTheVariableAllStaysEnglish() {
        cleanup();
        QCOMPARE(phrase("{} of {} texts", 3, 9), "3 of 9 texts");
    }
};

TAXO_TEST(TranslationTest)

}  // namespace taxo::test

#include "translation_test.moc"
