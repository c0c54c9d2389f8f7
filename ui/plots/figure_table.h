#pragma once

#include <QTableView>

#include <functional>

namespace taxo::ui {

/// A sortable table of figures, whose cells are worked out as they come into view. It can be exported.
class FigureTable : public QTableView {
    Q_OBJECT
public:
    /// Its functions take a row as it was given, however the table is sorted.
    struct Column {
        QString title;
        std::function<QString(int)> text;
        std::function<double(int)> value;  ///< Makes it a column of numbers.
        std::function<void(int)> open;     ///< On a click or Enter. Such numbers look like links.
        bool meter = false;                ///< Draws the value, from 0 to 1, as a bar too.
        int width = 0;                     ///< At least that of the title.
        std::function<double(int)> rank;  ///< Sorts a column of texts, where making them all would take long.
    };

    static Column counts(const QString& title, const std::function<double(int)>& value,
                         std::function<void(int)> open = {});
    /// Shows values from 0 to 1 in percent, and nothing for one that isn't a number.
    static Column percents(const QString& title, const std::function<double(int)>& value);

    explicit FigureTable(const QString& title, int stretchedColumn = 0);

    /// Rows that are `doubtful` are drawn faintly.
    void setRows(int count, std::vector<Column> columns, std::function<bool(int)> doubtful = {});
    void clearRows() { setRows(0, {}); }
    std::optional<int> chosenRow() const;
    void chooseRow(int row);
    /// Makes the table just as high as its rows.
    void fitRows();

signals:
    /// By the user.
    void chosen(int row);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    class Model;
    void open(const QModelIndex& index);

    Model* model_;
    int stretched_;
    bool choosing_ = false;
};

}  // namespace taxo::ui
