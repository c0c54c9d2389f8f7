#pragma once

#include <QObject>
#include <QtDBus/QDBusVariant>

namespace taxo::ui {

/// Follows the desktop's choice of light or dark through its settings portal, which Qt does only from 6.5 on.
class SystemScheme : public QObject {
    Q_OBJECT
public:
    explicit SystemScheme(QObject* parent);

signals:
    void preferred(bool dark);

private slots:
    void take(const QDBusVariant& scheme);
    void notice(const QString& group, const QString& key, const QDBusVariant& value);
};

}  // namespace taxo::ui
