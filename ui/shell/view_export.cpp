#include "ui/shell/view_export.h"

#include <QtSvg/QSvgGenerator>

#include "core/base/error.h"
#include "core/formats/json_values.h"
#include "core/formats/table_writer.h"
#include "ui/theme/file_dialogs.h"
#include "ui/theme/theme.h"

namespace taxo::ui {
namespace {

constexpr double kPixelsPerPoint = 2;

void paintOn(QPaintDevice& device, const Offer& offer) {
    QPainter painter(&device);
    painter.fillRect(offer.widget()->rect(), colours().panel);
    offer.paint ? offer.paint(painter) : offer.widget()->render(&painter, {}, {}, QWidget::DrawChildren);
}

QByteArray pictureOf(const Offer& offer, const QString& format) {
    const QWidget& widget = *offer.widget();
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (format == "svg") {
        QSvgGenerator drawing;
        drawing.setOutputDevice(&buffer);
        drawing.setTitle(offer.title.toHtmlEscaped());
        drawing.setDescription({});
        drawing.setResolution(widget.logicalDpiY());
        drawing.setSize(widget.size());
        drawing.setViewBox(widget.rect());
        paintOn(drawing, offer);
    } else if (format == "pdf") {
        QPdfWriter page(&buffer);
        page.setTitle(offer.title);
        page.setResolution(widget.logicalDpiY());
        page.setPageSize(QPageSize(QSizeF(widget.size()) / widget.logicalDpiY(), QPageSize::Inch, {},
                                   QPageSize::ExactMatch));
        page.setPageMargins({});
        paintOn(page, offer);
    } else if (format == "png") {
        QImage image(widget.size() * kPixelsPerPoint, QImage::Format_RGB32);
        image.setDevicePixelRatio(kPixelsPerPoint);
        paintOn(image, offer);
        image.save(&buffer, "PNG");
    } else {
        fail("A picture can't be saved as .{}. End its name in .png, .svg or .pdf.", format.toStdString());
    }
    return buffer.data();
}

/// A model gives the plain value of a cell under Qt::EditRole, where that differs from what it shows.
void collectRows(const QAbstractItemModel& model, const QModelIndex& parent,
                 std::vector<std::vector<Cell>>& rows) {
    for (int row = 0; row < model.rowCount(parent); ++row) {
        rows.emplace_back();
        for (int column = 0; column < model.columnCount(parent); ++column) {
            const QModelIndex index = model.index(row, column, parent);
            const QVariant value =
                index.data(Qt::EditRole).isValid() ? index.data(Qt::EditRole) : index.data();
            const bool isNumber = value.isValid() && value.typeId() != QMetaType::QString;
            rows.back().push_back(isNumber ? numberCell(value.toDouble())
                                           : Cell{value.toString().toStdString()});
        }
        if (const QModelIndex first = model.index(row, 0, parent); model.hasChildren(first))
            collectRows(model, first, rows);
    }
}

void saveTable(const QAbstractItemView& view, const QString& file) {
    const QAbstractItemModel& model = *view.model();
    std::vector<std::vector<Cell>> rows;
    collectRows(model, {}, rows);
    std::vector<Column> columns;
    for (int column = 0; column < model.columnCount(); ++column) {
        const auto isText = [column](const std::vector<Cell>& row) {
            return !row[column].empty() && row[column].kind == Cell::Kind::Text;
        };
        columns.push_back({model.headerData(column, Qt::Horizontal).toString().toStdString(),
                           std::ranges::any_of(rows, isText) ? Cell::Kind::Text : Cell::Kind::Number});
    }
    if (const auto* table = qobject_cast<const QTableView*>(&view);
        table && !table->verticalHeader()->isHidden()) {
        columns.insert(columns.begin(), {Session::tr("Name").toStdString()});
        for (int row = 0; row < std::ssize(rows); ++row)
            rows[row].insert(rows[row].begin(),
                             {model.headerData(row, Qt::Vertical).toString().toStdString()});
    }
    writeTable(pathOf(file), {}, columns, [&rows](const RowWriter& write) {
        for (const std::vector<Cell>& row : rows) write(row);
    });
}

void askWhereTo(Workbench& bench, const QPointer<Offer>& offer) {
    const QString filters = offer->isTable ? Session::tr("CSV (*.csv);;Excel (*.xlsx)")
                                           : Session::tr("PNG (*.png);;SVG (*.svg);;PDF (*.pdf)");
    askToSave(bench.widget(), Session::tr("Export the view"),
              offer->title.toLower().replace(QRegularExpression("\\W+"), "-"), filters,
              [&bench, offer](const QString& file) {
                  if (offer) exportView(bench.session(), *offer, file);
              });
}

}  // namespace

void exportView(Session& session, const Offer& offer, const QString& file) {
    const auto failure = failureOf([&] {
        if (offer.write) return offer.write(file);
        if (offer.isTable) {
            saveTable(*static_cast<QAbstractItemView*>(offer.widget()), file);
        } else {
            const QByteArray bytes = pictureOf(offer, QFileInfo(file).suffix().toLower());
            writeFile(pathOf(file), [&bytes](std::ostream& out) { out.write(bytes.data(), bytes.size()); });
        }
        session.say(Session::tr("Saved %1").arg(file));
    });
    if (failure) session.warn(qs(*failure));
}

void addViewExport(Workbench& bench) {
    auto* menu = new QMenu(bench.widget());
    bench.addAction(Menu::Project, Session::tr("Export view"), {}, [] {})->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, &bench] {
        menu->clear();
        for (Offer* offer : bench.widget()->findChildren<Offer*>()) {
            if (!offer->widget()->isVisible()) continue;
            const QString entry =
                offer->isTable ? Session::tr("%1 as a table…") : Session::tr("%1 as a picture…");
            menu->addAction(entry.arg(literal(offer->title)), offer,
                            [&bench, offer] { askWhereTo(bench, offer); });
        }
    });
}

}  // namespace taxo::ui
