<?php
namespace Shop;

use PHPUnit\Framework\TestCase;

trait Lists
{
    // Verifies: FAILED-1
    public function testStartsEmpty(): void { $this->fail('wrong'); }
}

final class CartTest extends TestCase
{
    use Lists;

    // Verifies: PASSED-1
    public function testOpens(): void { $this->assertTrue(true); }

    /**
     * Verifies: FAILED-2
     * @test
     */
    public function adds(): void { throw new \Exception('wrong'); }

    /**
     * Verifies: FAILED-3
     * @dataProvider sizes
     */
    public function testFits(int $size): void { $this->assertLessThan(2, $size); }

    public static function sizes(): array { return [[1], 'a/b' => [2]]; }

    // Verifies: SKIPPED-1
    public function testRings(): void { $this->markTestSkipped(); }
}
