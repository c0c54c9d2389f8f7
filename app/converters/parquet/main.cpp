// taxoscope-parquet read FILE -      prints the number of rows, and then an object a row
// taxoscope-parquet write FILE SPOOL

#include <arrow/array.h>
#include <arrow/builder.h>
#include <arrow/io/file.h>
#include <arrow/record_batch.h>
#include <arrow/scalar.h>
#include <arrow/table_builder.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/writer.h>

#include "app/converters/protocol.h"

namespace taxo::converter {
namespace {

constexpr std::int64_t kRowsPerBatch = 1024;
constexpr std::int64_t kRowsPerGroup = 32768;

void check(const arrow::Status& status) {
    if (!status.ok()) throw std::runtime_error(status.message());
}

template <class Value>
Value checked(arrow::Result<Value> result) {
    check(result.status());
    return std::move(result).ValueUnsafe();
}

Json toJson(const arrow::Scalar& scalar) {
    if (!scalar.is_valid) return nullptr;
    const auto type = scalar.type->id();
    if (const auto* bytes = dynamic_cast<const arrow::BaseBinaryScalar*>(&scalar); bytes != nullptr) {
        // Old writers don't mark their strings. Pictures and the like are left out.
        const arrow::StringScalar text(bytes->value);
        if (text.ValidateFull().ok()) return std::string(text.view());
        if (arrow::is_string(type)) throw std::runtime_error("a string in it is not UTF-8");
        return nullptr;
    }
    if (const auto* coded = dynamic_cast<const arrow::DictionaryScalar*>(&scalar); coded != nullptr)
        return toJson(*checked(coded->GetEncodedValue()));
    if (const auto* list = dynamic_cast<const arrow::BaseListScalar*>(&scalar); list != nullptr) {
        Json items = Json::array();
        for (std::int64_t i = 0; i < list->value->length(); ++i)
            items.push_back(toJson(*checked(list->value->GetScalar(i))));
        return items;
    }
    if (const auto* record = dynamic_cast<const arrow::StructScalar*>(&scalar); record != nullptr) {
        Json members = Json::object();
        for (int i = 0; i < scalar.type->num_fields(); ++i)
            members[scalar.type->field(i)->name()] = toJson(*record->value[i]);
        return members;
    }
    std::string text = scalar.ToString();
    if (!arrow::is_numeric(type)) return text;
    return Json::accept(text) ? Json::parse(text) : Json();
}

void read(const char* file) {
    parquet::ReaderProperties streaming;
    streaming.enable_buffered_stream();
    parquet::ArrowReaderProperties properties(false);
    properties.set_batch_size(kRowsPerBatch);
    properties.set_pre_buffer(false);
    parquet::arrow::FileReaderBuilder builder;
    check(builder.OpenFile(file, false, streaming));
    const auto reader = checked(builder.properties(properties)->Build());
    print(reader->parquet_reader()->metadata()->num_rows());
    const auto batches = checked(reader->GetRecordBatchReader());
    Json row = Json::object();
    while (const auto batch = checked(batches->Next())) {
        for (std::int64_t i = 0; i < batch->num_rows(); ++i) {
            for (int column = 0; column < batch->num_columns(); ++column)
                row[batch->column_name(column)] = toJson(*checked(batch->column(column)->GetScalar(i)));
            print(row);
        }
    }
}

void append(arrow::ArrayBuilder& builder, const Json& value) {
    if (value.is_null()) return check(builder.AppendNull());
    if (auto* numbers = dynamic_cast<arrow::DoubleBuilder*>(&builder); numbers != nullptr)
        return check(numbers->Append(value.get<double>()));
    if (auto* texts = dynamic_cast<arrow::StringBuilder*>(&builder); texts != nullptr)
        return check(texts->Append(value.get_ref<const std::string&>()));
    auto& lists = dynamic_cast<arrow::ListBuilder&>(builder);
    check(lists.Append());
    for (const Json& item : value) append(*lists.value_builder(), item);
}

void write(const char* file, Spool spool) {
    arrow::FieldVector fields;
    for (const auto& [name, kind] : spool.columns().items())
        fields.push_back(arrow::field(name, kind == "number" ? arrow::float64()
                                            : kind == "list" ? arrow::list(arrow::utf8())
                                                             : arrow::utf8()));
    const auto schema = arrow::schema(fields);
    const auto properties = parquet::WriterProperties::Builder()
                                .compression(arrow::Compression::SNAPPY)
                                ->max_row_group_length(kRowsPerGroup)
                                ->build();
    const auto out = checked(arrow::io::FileOutputStream::Open(file));
    const auto writer =
        checked(parquet::arrow::FileWriter::Open(*schema, arrow::default_memory_pool(), out, properties));
    const auto batch = checked(arrow::RecordBatchBuilder::Make(schema, arrow::default_memory_pool()));
    for (Json row; spool.next(row);) {
        int column = 0;
        for (const Json& value : row) append(*batch->GetField(column++), value);
        if (batch->GetField(0)->length() == kRowsPerBatch)
            check(writer->WriteRecordBatch(*checked(batch->Flush())));
    }
    check(writer->WriteRecordBatch(*checked(batch->Flush())));
    check(writer->Close());
    check(out->Close());
}

}  // namespace
}  // namespace taxo::converter

int main(int argc, char** argv) {
    using namespace taxo::converter;
    return run(argc, argv, [](std::span<char*> arguments) {
        std::string_view(arguments[0]) == "read" ? read(arguments[1])
                                                 : write(arguments[1], Spool(arguments[2]));
    });
}
