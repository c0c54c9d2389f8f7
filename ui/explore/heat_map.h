#pragma once

#include "ui/explore/focus_section.h"

namespace taxo::ui {

/// Nodes against tokens, each cell shaded by a weight. A click chooses both, and so do the arrow keys with
/// Enter.
class HeatMap : public QWidget {
    Q_OBJECT
public:
    struct Cell {
        QString text;
        QColor colour;
    };
    struct Row {
        QString name;
        std::vector<Cell> cells;
        bool chosen = false;
    };

    HeatMap();
    void setContent(QStringList columns, std::vector<Row> rows, int chosenColumn);
    const std::vector<Row>& rows() const { return rows_; }
    QRectF cellArea(int row, int column) const;

signals:
    /// The column is -1 for a node's name.
    void opened(int row, int column);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void pointAt(int row, int column);

    QStringList columns_;
    std::vector<Row> rows_;
    int chosenColumn_ = -1;
    int pointedRow_ = 0;
    int pointedColumn_ = -1;
    int headHeight_ = 0;
};

/// The likeliest nodes against the strongest tokens.
class HeatSection : public FocusSection {
    Q_OBJECT
public:
    explicit HeatSection(Session& session);

private:
    bool refresh() override;

    HeatMap* map_;
    std::vector<NodeId> nodes_;
    std::vector<int> tokens_;
};

}  // namespace taxo::ui
