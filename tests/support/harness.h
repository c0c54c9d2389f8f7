#pragma once

#include <QTest>

#include <functional>

#include "core/base/files.h"

namespace taxo::test {

bool registerTest(const QMetaObject& type, std::function<std::unique_ptr<QObject>()> make);

Path sourceFolder();
Path programFolder();
/// The real data and reference outputs beside the checkout. See SKIP_WITHOUT_SHARED.
Path sharedFolder();

/// The message of the exception that `action` throws, or an empty one.
QString errorOf(const std::function<void()>& action);

}  // namespace taxo::test

/// Adds a test class to its folder's program, which runs all of them, or the one named first.
#define TAXO_TEST(Class)                                   \
    [[maybe_unused]] static const bool registered##Class = \
        taxo::test::registerTest(Class::staticMetaObject, [] { return std::make_unique<Class>(); });

#define SKIP_WITHOUT_SHARED() \
    if (!std::filesystem::exists(taxo::test::sharedFolder())) QSKIP("This needs the ../shared folder.")

#define VERIFY_FAILS_WITH(statement, part)                                         \
    do {                                                                           \
        const QString message = taxo::test::errorOf([&] { statement; });           \
        QVERIFY2(message.contains(part), qPrintable("The error was: " + message)); \
    } while (false)
