#pragma once

#include <QComboBox>

namespace taxo::ui {

/// A file's encoding. It shows itself only once a file has turned out not to be UTF-8.
class EncodingBox : public QComboBox {
    Q_OBJECT
public:
    explicit EncodingBox(const QString& name);

    std::string encoding() const { return currentData().toString().toStdString(); }
    void setNeeded(bool needed);
};

}  // namespace taxo::ui
