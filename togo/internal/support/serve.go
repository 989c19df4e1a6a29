package support

import (
	"bufio"
	"encoding"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
)

// A channel has the arguments of one call, and takes its reply. Both are words of 64 bits, and texts after their lengths.
type channel struct{ in, out []byte }

func (c *channel) word() uint64 {
	n := binary.LittleEndian.Uint64(c.in)
	c.in = c.in[8:]
	return n
}

func (c *channel) text() string {
	n := c.word()
	s := string(c.in[:n])
	c.in = c.in[n:]
	return s
}

func (c *channel) putWord(n uint64) { c.out = binary.LittleEndian.AppendUint64(c.out, n) }

func (c *channel) putText(s string) {
	c.putWord(uint64(len(s)))
	c.out = append(c.out, s...)
}

// serve makes the call that the first argument names, with the values on standard input, and writes the reply to the file
// that the second names. That starts with 0 and has the results, with 1 and an exit status, or with 2 and a failure.
func serve(calls map[string]func(*channel)) {
	input, err := io.ReadAll(os.Stdin)
	c, output := &channel{in: input}, bufio.NewWriterSize(os.Stdout, 1<<16)
	finish := func() {
		printing.Lock()
		if err != nil || output.Flush() != nil || os.WriteFile(os.Args[2], c.out, 0o600) != nil {
			os.Exit(1)
		}
		os.Exit(0)
	}
	Output, Exit = output, func(status int) {
		c.out = nil
		c.putWord(1)
		c.putWord(uint64(status))
		finish()
	}
	defer func() {
		reason := recover()
		c.out = nil
		c.putWord(2)
		c.putText(fmt.Sprint(reason))
		for depth := range 100 {
			if _, file, line, ok := runtime.Caller(depth); ok {
				c.putText(file)
				c.putWord(uint64(line))
			}
		}
		finish()
	}()
	debug.SetPanicOnFault(true)
	c.putWord(0)
	calls[os.Args[1]](c)
	finish()
}

func (c *channel) read(v reflect.Value) {
	switch single, isSingle := v.Addr().Interface().(*float32); {
	case isSingle:
		*single = math.Float32frombits(uint32(c.word()))
	case v.Kind() == reflect.Bool:
		v.SetBool(c.word() != 0)
	case v.CanInt():
		v.SetInt(int64(c.word()))
	case v.CanUint():
		v.SetUint(c.word())
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(c.word()))
	case v.Kind() == reflect.Complex64:
		v.SetComplex(complex128(complex(receive[float32](c), receive[float32](c))))
	case v.CanComplex():
		v.SetComplex(complex(receive[float64](c), receive[float64](c)))
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		_ = v.Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(c.text())) // It is a number that gomlir wrote.
	default:
		eachMember(v, c.read)
	}
}

func (c *channel) write(v reflect.Value) {
	switch single, isSingle := v.Interface().(float32); {
	case isSingle:
		c.putWord(uint64(math.Float32bits(single)))
	case v.Kind() == reflect.Bool:
		c.putWord(uint64(bit(v.Bool())))
	case v.CanInt():
		c.putWord(uint64(v.Int()))
	case v.CanUint():
		c.putWord(v.Uint())
	case v.CanFloat():
		c.putWord(math.Float64bits(v.Float()))
	case v.Kind() == reflect.Complex64:
		send(c, [2]float32{float32(real(v.Complex())), float32(imag(v.Complex()))})
	case v.CanComplex():
		send(c, [2]float64{real(v.Complex()), imag(v.Complex())})
	case v.Kind() == reflect.Pointer && v.IsNil():
		c.putText("0")
	case v.Kind() == reflect.Pointer:
		c.putText(fmt.Sprint(v.Interface()))
	default:
		eachMember(v, c.write)
	}
}

func eachMember(v reflect.Value, visit func(reflect.Value)) {
	if v.Kind() == reflect.Struct {
		for i := range v.NumField() {
			visit(v.Field(i))
		}
		return
	}
	for i := range v.Len() {
		visit(v.Index(i))
	}
}

func receive[T any](c *channel) (x T) {
	c.read(reflect.ValueOf(&x).Elem())
	return x
}

func send[T any](c *channel, x T) { c.write(reflect.ValueOf(x)) }

// receiveBuffer reads the rank, the offset, each size with its stride, and the elements.
func receiveBuffer[T any](c *channel) Unranked[T] {
	rank := receive[int](c)
	b := Unranked[T]{Offset: receive[int](c)}
	length := b.Offset + 1
	for i := range rank {
		b.Sizes, b.Strides = append(b.Sizes, receive[int](c)), append(b.Strides, receive[int](c))
		length += max((b.Sizes[i]-1)*b.Strides[i], 0)
	}
	b.Data = make([]T, length)
	eachElement(b, func(x *T) { *x = receive[T](c) })
	return b
}

// sendBuffer writes the rank, the sizes and the elements.
func sendBuffer[T any](c *channel, b Unranked[T]) {
	send(c, len(b.Sizes))
	send(c, b.Sizes)
	eachElement(b, func(x *T) { send(c, *x) })
}

// receivePointer reads the bytes of some memory, an offset into it, and strings whose addresses are to come first in it.
func receivePointer(c *channel) (p Pointer, memory []byte) {
	data, offset := c.text(), Pointer(c.word())
	if data == "" {
		return offset, nil
	}
	p = allocateData(int64(len(data)), 64, data)
	for i := range Pointer(c.word()) {
		s := c.text()
		*at[Pointer](p + 8*i) = allocateData(int64(len(s))+1, 1, s)
	}
	return p + offset, bytesAt(p, int64(len(data)))
}
