#pragma once

#include <QTableView>

#include "ui/evaluate/matrix_model.h"

namespace taxo::ui {

/// Draws a MatrixModel as a heat map, with the tree down its side and along its top.
class MatrixView : public QTableView {
    Q_OBJECT
public:
    explicit MatrixView(MatrixModel& model);

signals:
    void opened(int row, int column);
    /// By a click on a name, or by Space.
    void toggled(int line);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitCells();
};

}  // namespace taxo::ui
