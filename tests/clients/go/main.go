// Uses clickhouse-go over both protocols, and prints what it sees.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"strings"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func show(conn clickhouse.Conn, query string, args ...any) (all [][]any) {
	rows := must(conn.Query(context.Background(), query, args...))
	for rows.Next() {
		var row []any
		for _, column := range rows.ColumnTypes() {
			row = append(row, reflect.New(column.ScanType()).Interface())
		}
		check(rows.Scan(row...))
		fmt.Println(string(must(json.Marshal(row))))
		for i := range row {
			row[i] = reflect.ValueOf(row[i]).Elem().Interface()
		}
		all = append(all, row)
	}
	check(rows.Err())
	return all
}

func use(protocol clickhouse.Protocol, port string) {
	conn := must(clickhouse.Open(&clickhouse.Options{
		Protocol:    protocol,
		Addr:        []string{"127.0.0.1:" + port},
		Auth:        clickhouse.Auth{Database: os.Args[3]},
		Compression: &clickhouse.Compression{Method: clickhouse.CompressionLZ4},
	}))
	background := context.Background()
	check(conn.Ping(background))
	show(conn, "SHOW TABLES")
	batch := must(conn.PrepareBatch(background, "INSERT INTO copy"))
	for _, row := range show(conn, "SELECT * FROM source ORDER BY id") {
		check(batch.Append(row...))
	}
	check(batch.Send())
	show(conn, "SELECT ?, ?", "it's", time.Unix(1700000000, 0).UTC())
	show(conn, "SELECT {n:Int32} + 1", clickhouse.Named("n", "41"))
	fmt.Println(strings.Contains(conn.Exec(background, "SELECT * FROM missing").Error(), ": 60"))

	cancelled, cancel := context.WithCancel(background)
	time.AfterFunc(300*time.Millisecond, cancel)
	var count uint64
	endless := "SELECT count() FROM numbers(100000000000) WHERE number % 2003 = 1001 SETTINGS max_execution_time = 3"
	fmt.Println(conn.QueryRow(cancelled, endless).Scan(&count) != nil)
	show(conn, "SELECT count() FROM copy")
}

func main() {
	use(clickhouse.HTTP, os.Args[1])
	use(clickhouse.Native, os.Args[2])
}
