#include "ui/theme/system_scheme.h"

#include <QtDBus/QDBusConnection>
#include <QtDBus/QDBusMessage>

namespace taxo::ui {
namespace {

constexpr auto kService = "org.freedesktop.portal.Desktop";
constexpr auto kObject = "/org/freedesktop/portal/desktop";
constexpr auto kInterface = "org.freedesktop.portal.Settings";
constexpr auto kGroup = "org.freedesktop.appearance";
constexpr auto kKey = "color-scheme";
constexpr uint kPrefersDark = 1;

}  // namespace

SystemScheme::SystemScheme(QObject* parent) : QObject(parent) {
    // Without an address, the library would start a bus of its own.
    if (qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS")) return;
    QDBusConnection bus = QDBusConnection::sessionBus();
    QDBusMessage read = QDBusMessage::createMethodCall(kService, kObject, kInterface, "Read");
    read << QString(kGroup) << QString(kKey);
    bus.callWithCallback(read, this, SLOT(take(QDBusVariant)));
    bus.connect(kService, kObject, kInterface, "SettingChanged", this,
                SLOT(notice(QString, QString, QDBusVariant)));
}

void SystemScheme::take(const QDBusVariant& scheme) {
    // Read wraps its answer in a second variant. No preference leaves the platform's palette in charge.
    const uint choice = scheme.variant().value<QDBusVariant>().variant().toUInt();
    if (choice != 0) emit preferred(choice == kPrefersDark);
}

void SystemScheme::notice(const QString& group, const QString& key, const QDBusVariant& value) {
    if (group == kGroup && key == kKey) emit preferred(value.variant().toUInt() == kPrefersDark);
}

}  // namespace taxo::ui
