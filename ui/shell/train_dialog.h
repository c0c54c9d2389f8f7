#pragma once

#include <QDialog>
#include <QFormLayout>
#include <QLabel>

#include "core/jobs/settings.h"
#include "ui/session/session.h"

namespace taxo::ui {

/// The settings of a new run, with an estimate of its time and memory. It doesn't block the window.
class TrainDialog : public QDialog {
    Q_OBJECT
public:
    TrainDialog(Session& session, QWidget* parent);

private:
    struct Choice {
        QString name;
        std::string value;
    };

    QWidget* makePresets();
    void addFields();
    void addPaperFields();
    /// Each row is shown for the presets that are named, or for all.
    void addRow(const QString& name, QWidget* field, const QStringList& presets);
    void addChoice(const QString& name, std::string& value, const std::vector<Choice>& choices,
                   const QStringList& presets = {});
    void addNumber(const QString& name, int value, int least, int most, const std::function<void(int)>& set,
                   const QStringList& presets = {});
    void addText(const QString& name, std::string& value, const QString& hint, const QStringList& presets);
    void addSwitch(const QString& name, bool& value, const QStringList& presets);
    void settingsChanged();
    void estimate();

    Session& session_;
    TrainSettings settings_;
    QFormLayout* form_;
    std::vector<QStringList> presetsOfRow_;
    QLabel* estimate_;
    QPushButton* start_;
    QTimer pause_;
};

}  // namespace taxo::ui
