#include "ui/evaluate/loss_list.h"

#include "core/listing/figure_filters.h"
#include "ui/theme/offer.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {
namespace {

/// The list shows the first column. The others are for the exported table.
enum Field { Sentence, Kind, Texts, Traffic, Labelled, Predicted };
constexpr int kAmountRole = Qt::UserRole;
constexpr int kPadding = 6;
constexpr int kMostLines = 3;

class LossDelegate : public QStyledItemDelegate {
public:
    explicit LossDelegate(QListView* list) : QStyledItemDelegate(list), list_(list) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QFontMetrics& metrics = option.fontMetrics;
        const QRect room(0, 0, list_->viewport()->width() - 2 * kPadding, 0);
        const int sentence = metrics.boundingRect(room, Qt::TextWordWrap, index.data().toString()).height();
        return {room.width(),
                std::min(sentence, kMostLines * metrics.lineSpacing()) + metrics.height() + 2 * kPadding + 2};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (option.state & (QStyle::State_MouseOver | QStyle::State_Selected | QStyle::State_HasFocus)) {
            painter->setPen(Qt::NoPen);
            painter->setBrush(option.state & QStyle::State_Selected ? colours().accentSoft : colours().soft);
            painter->drawRoundedRect(option.rect, 5, 5);
        }
        const QRect area = option.rect.adjusted(kPadding, kPadding, -kPadding, -kPadding);
        painter->setPen(colours().text);
        painter->drawText(area.adjusted(0, 0, 0, -option.fontMetrics.height()), Qt::TextWordWrap,
                          index.data().toString());
        painter->setFont(fontOf(Type::Small));
        painter->setPen(colours().accentText);
        painter->drawText(area, Qt::AlignBottom | Qt::AlignLeft, index.data(kAmountRole).toString());
        painter->setPen(colours().muted);
        painter->drawText(area, Qt::AlignBottom | Qt::AlignRight,
                          index.siblingAtColumn(Kind).data().toString());
        painter->restore();
    }

private:
    QListView* list_;
};

}  // namespace

LossList::LossList(Session& session) : session_(session) {
    setAccessibleName(tr("Largest losses"));
    model_.setHorizontalHeaderLabels(
        {tr("Loss"), tr("Kind"), tr("Texts"), tr("Traffic"), tr("Labelled"), tr("Predicted")});
    setModel(&model_);
    setItemDelegate(new LossDelegate(this));
    setEditTriggers(NoEditTriggers);
    setResizeMode(Adjust);
    setWordWrap(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_Hover);
    viewport()->setCursor(Qt::PointingHandCursor);
    connect(this, &QListView::clicked, this, &LossList::open);
    Offer::table(this, tr("Largest losses"));
}

void LossList::setLosses(const HeldOut& cases, const std::vector<Loss>& losses) {
    const Taxonomy& taxonomy = cases.taxonomy();
    const auto path = [&](NodeIndex node) {
        return node == kRoot ? tr("no label") : pathText(taxonomy, node);
    };
    model_.setRowCount(0);
    filters_.clear();
    for (const auto& [pairing, confusion, amount] : losses) {
        QList<QStandardItem*> row;
        for (const QString& text : {oneLine(describe(taxonomy, pairing)),
                                    QString::fromStdString(errorKindName(errorKind(taxonomy, pairing))),
                                    QString::number(amount.texts), QString::number(amount.traffic, 'g', 12),
                                    path(pairing.labelled), path(pairing.predicted)})
            row << new QStandardItem(text);
        row[Texts]->setData(static_cast<qlonglong>(amount.texts), Qt::EditRole);
        row[Traffic]->setData(amount.traffic, Qt::EditRole);
        row[Sentence]->setData(qs(describe(cases, amount)), kAmountRole);
        row[Sentence]->setAccessibleDescription(qs(describe(cases, amount)));
        row[Sentence]->setToolTip(
            plainTip(tr("Labelled: %1\nPredicted: %2").arg(row[Labelled]->text(), row[Predicted]->text())));
        model_.appendRow(row);
        filters_.push_back(filterOf(cases.scope(), &DocumentFilter::confusion, confusion));
    }
}

void LossList::open(const QModelIndex& index) {
    session_.showDocuments(filters_[index.row()]);
}

void LossList::keyPressEvent(QKeyEvent* event) {
    if (currentIndex().isValid() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        open(currentIndex());
    else
        QListView::keyPressEvent(event);
}

}  // namespace taxo::ui
